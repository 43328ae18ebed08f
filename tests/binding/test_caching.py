import gc

import movenext
from movenext.semantics.symbols import TypeDefinition


def test_one_programs_types_tell_the_next_nothing():
    use = "List<Cat> cats = [new Cat()]; Console.WriteLine(Kind.Of(cats));"
    kind = """class Pet { }
    static class Kind
    {
        public static string Of(IEnumerable<Pet> pets) => "pets";
        public static string Of(object other) => "other";
    }"""
    assert movenext.run(f"{use} {kind} class Cat : Pet {{ }}").stdout == "pets\n"
    assert movenext.run(f"{use} {kind} class Cat {{ }}").stdout == "other\n"


def test_a_constant_argument_does_not_get_the_overload_of_a_variable():
    source = """int n = 1; ulong big = 2;
    Console.WriteLine(Math.Max(big, n).GetType().Name + " " + Math.Max(big, 1).GetType().Name);"""
    assert movenext.run(source).stdout.split()[1] == "UInt64"


def test_lowering_keeps_none_of_the_users_types():
    movenext.lower("class Forgotten { async Task<int> F(List<Forgotten> all) => (await Task.FromResult(all)).Count; }")
    gc.collect()
    assert not [each for each in gc.get_objects() if type(each) is TypeDefinition and each.name == "Forgotten"]
