"""Telling .NET's own names from those that a paste leaves out."""

import pytest

import movenext
from movenext.library.dotnet_types import is_public_type
from movenext.pipeline import Snippet


def test_a_type_is_known_by_its_name_and_arity():
    assert is_public_type("SHA256") and is_public_type("System.Xml.Linq.XElement") and is_public_type("IQueryable", 1)
    assert not any([is_public_type("Customer"), is_public_type("SHA256", 1), is_public_type("Shop.XElement")])


@pytest.mark.parametrize(
    ("source", "is_complete"),
    [
        ("await Task.Delay(1);", True),
        ('var text = await File.ReadAllTextAsync("a"); text.Trim();', True),
        ("System.Security.Cryptography.SHA256.HashData(new byte[1]);", True),
        ('using System.Xml.Linq; XElement root = new XElement("a"); root.Add(1);', True),
        ("IQueryable<int> numbers = new[] { 1 }.AsQueryable();", True),
        ('"a".IsNormalized(); Console.ReadKey();', True),
        ("System.Runtime.InteropServices.GCHandle.Alloc(1).AddrOfPinnedObject();", True),
        ("Label title = null;", False),
        ("Repository<int> numbers = null;", False),
        ('"a".Slugify();', False),
        ("repository.Save();", False),
        ("Save();", False),
        ("Settings.Load();", False),
        ("async Task RunAsync() => await Task.Delay(1);", False),
    ],
)
def test_a_program_is_complete_if_only_dotnets_names_are_undeclared(source, is_complete):
    assert Snippet(source).bound.is_complete is is_complete


def test_a_property_is_not_taken_for_an_extension_method_of_its_name():
    with pytest.raises(movenext.SourceError, match="CS1061: Mutex has no member named Count"):
        movenext.run("Console.Write(new Mutex().Count);")
