""".NET MAUI and Xamarin.Forms."""

from movenext.frameworks.framework import Marks
from movenext.frameworks.ui import UiFramework
from movenext.semantics.standins import words


class Maui(UiFramework):
    name = "maui"
    title = "MAUI"
    runner = "maui.running:MauiRunner"
    way_to_the_ui = "MainThread.BeginInvokeOnMainThread"
    marks = Marks(
        bases=words("ContentPage ContentView Shell"),
        names=words("MainThread DisplayAlert SecureStorage Geolocation MediaPicker FilePicker"),
        members=words(
            """DisplayAlert BeginInvokeOnMainThread Shell.Current Permissions.RequestAsync Permissions.CheckStatusAsync
            Navigation.PushAsync Navigation.PopAsync Navigation.PushModalAsync FileSystem.OpenAppPackageFileAsync"""
        ),
        namespaces=("Microsoft.Maui.", "Xamarin.Forms.", "Xamarin.Essentials."),
        prose="Xamarin|MAUI",
        project=r"<UseMaui>\s*true|Include=\"Xamarin\.Forms\"",
    )
