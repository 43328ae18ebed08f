private async void Search_Click(object sender, RoutedEventArgs e) => await Task.Run(() => Console.Write(QueryTextBox.Text));
