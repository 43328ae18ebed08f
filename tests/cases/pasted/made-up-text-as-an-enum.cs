enum Kind { Order, Refund }
public Task SaveAsync(string kind) => store.SaveAsync(Enum.Parse<Kind>(kind));
