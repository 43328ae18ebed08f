using System.Globalization;
Console.WriteLine(CultureInfo.CurrentCulture.TextInfo.ToTitleCase("war and pEACE, NASA's o'neil mc-donald 1st x2y a_b"));
