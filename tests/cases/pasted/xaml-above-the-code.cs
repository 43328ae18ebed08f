<Window x:Class="App.MainWindow"
        Title="Main">
    <Grid>
        <TextBlock Text="{Binding Name}">hello</TextBlock>
        <Button Click="Go_Click"
                Content="Go"/>
    </Grid>
</Window>

private void Go_Click(object sender, RoutedEventArgs e)
{
    Thread.Sleep(500);
}
