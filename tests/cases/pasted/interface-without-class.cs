public interface IMailer { Task<bool> Send(string to); int Quota { get; } }
public class Newsletter
{
    private readonly IMailer _mailer;
    public Newsletter(IMailer mailer) { _mailer = mailer ?? throw new ArgumentNullException(nameof(mailer)); }
    public async Task<int> SendAll(IEnumerable<Subscriber> subscribers)
    {
        var sent = await Task.WhenAll(subscribers.Take(_mailer.Quota).Select(s => _mailer.Send(s.Email)));
        return sent.Count(ok => ok);
    }
}
