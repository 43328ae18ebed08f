private void txtUser_Validating(object sender, CancelEventArgs e)
{
    bool taken = IsTakenAsync(txtUser.Text).Result;
    e.Cancel = taken;
}
async Task<bool> IsTakenAsync(string name)
{
    return await _api.ExistsAsync(name);
}
