public class Startup
{
    public void Configure(IApplicationBuilder app, RoleManager<IdentityRole> roles)
    {
        app.UseRouting();
        SeedAsync(roles).Wait();
    }
    async Task SeedAsync(RoleManager<IdentityRole> roles) => await roles.CreateAsync(new IdentityRole("Admin"));
}
