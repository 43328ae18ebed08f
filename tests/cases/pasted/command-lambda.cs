// host: ui
public class Model
{
    public ICommand Save { get; }
    public Model() { Save = new RelayCommand(async () => await store.SaveAsync()); }
}
