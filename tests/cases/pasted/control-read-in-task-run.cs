private async void button1_Click(object sender, EventArgs e)
{
    var result = await Task.Run(() => Search(comboBox1.SelectedItem.ToString()));
    dataGridView1.DataSource = result;
}
