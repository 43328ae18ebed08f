public class FadeOnToggle : TriggerAction<View>
{
    public static readonly BindableProperty IsOnProperty = BindableProperty.Create("IsOn", propertyChanged: OnToggled);

    protected override async void Invoke(View view) => await view.FadeTo(0);

    private static async void OnToggled(BindableObject view, object before, object after) => await view.FadeTo(1);
}
