private async void B_Click(object sender, EventArgs e) { await Task.Run(() => { this.progress.Value = 5; this.Text = "x"; }); }
