public void Notify(List<string> people)
{
    people.ForEach(person => SendAsync(person));
    Console.WriteLine("notified");
}
async Task SendAsync(string person) => await pager.PageAsync(person);
