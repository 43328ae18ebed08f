private async void Open_Click(object sender, RoutedEventArgs e) => await Task.Run(() => new ProgressWindow().Show());
