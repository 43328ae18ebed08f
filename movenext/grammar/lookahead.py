"""What the tokens ahead look like. Each question takes the index of a token; none of them consults the parser."""

from functools import cached_property

from movenext.grammar.tokens import (
    CONTEXTUAL_MODIFIERS,
    CONTINUES_CONSTANT,
    END,
    FOLLOWS_MODIFIER,
    STARTS_EXPRESSION,
    STARTS_OPERAND,
    Token,
    words,
)

NO_MATCH = -1
"""Where something that is not there ends. As an index it is the last token, which matches nothing."""

_DEEPEST_TYPE = 64
"""Keeps `a < a < a < …` and `((((…` from costing quadratic time."""

_AFTER_AN_OPERAND = words("; , ) ] } = == != + - / % += -= ++ -- && || ?? >= <=")
"""A name before one of these is no modifier, type or parameter of a lambda."""


class Lookahead:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.types = [token.type for token in tokens]
        """The terminals as the scanner gave them."""
        self._too_deep_until = NO_MATCH

    def after_brackets(self, index: int) -> int:
        partner = self.tokens[index].partner
        return partner + 1 if partner >= 0 else NO_MATCH

    def after_type(self, index: int, depth: int = 0) -> int:
        types = self.types
        index = self.after_element_type(index, depth)
        while True:
            if types[index] in ("?", "*"):
                index += 1
            elif types[index] == "[" and self.is_rank(index):
                index = self.after_brackets(index)
            else:
                return index

    def after_element_type(self, index: int, depth: int = 0) -> int:
        types = self.types
        first = types[index]
        if first == "NAME":
            while True:
                index += 1
                if types[index] == "<" and (end := self.after_type_arguments(index, depth)) != NO_MATCH:
                    index = end
                if types[index] not in (".", "::") or types[index + 1] != "NAME":
                    return index
                index += 1
        if first == "PREDEFINED":
            return index + 1
        if first == "(":
            return self._after_tuple_type(index, depth)
        if first == "delegate" and types[index + 1] == "*":
            index += 3 if types[index + 2] == "NAME" else 2
            return self.after_type_arguments(self.after_brackets(index) if types[index] == "[" else index, depth)
        return NO_MATCH

    def after_type_arguments(self, index: int, depth: int = 0) -> int:
        types = self.types
        if depth > _DEEPEST_TYPE:
            self._too_deep_until = index
        if index <= self._too_deep_until or types[index] != "<":
            return NO_MATCH
        while True:
            index += 1
            while types[index] in ("ref", "readonly", "in", "out"):
                index += 1
            if types[index] not in (",", ">"):
                index = self.after_type(index, depth + 1)
            if types[index] != ",":
                return index + 1 if types[index] == ">" else NO_MATCH

    def _after_tuple_type(self, index: int, depth: int) -> int:
        types = self.types
        count = 0
        while depth <= _DEEPEST_TYPE and (count == 0 or types[index] == ","):
            index = self.after_type(index + 1, depth + 1)
            index += types[index] == "NAME"
            count += 1
        return index + 1 if count > 1 and types[index] == ")" else NO_MATCH

    def _after_return_type(self, index: int) -> int:
        if self.types[index] == "ref":
            index += 2 if self.types[index + 1] == "readonly" else 1
        return self.after_type(index)

    def is_rank(self, index: int) -> bool:
        return self.types[index + 1] in ("]", ",")

    def is_declaration(self, index: int) -> bool:
        """A type and then a name."""
        name = self._after_return_type(index)
        if self.types[index - 1] == "(":
            # Not `using (a ? b : c)`.
            return self.types[name] == "NAME" and self.types[name + 1] in ("=", ",", ";")
        return self.types[name] in ("NAME", "this", "operator")

    def follows_modifier(self, index: int) -> bool:
        return self.tokens[index - 1].type in ("MODIFIER", "static", "readonly")

    def is_variable(self, index: int) -> bool:
        """The `int x` in `out int x`, in `(int x, int y) = …` and in `foreach`."""
        name = self._after_return_type(index)
        if self.types[name] != "NAME":
            return False
        if self.types[name + 1] == "in" or self.types[index - 1] == "out" or self._opens_foreach(index):
            return True
        is_product = self.types[name - 1] == "*"
        return self.types[name + 1] in (",", ")") and not is_product

    def _opens_foreach(self, index: int) -> bool:
        """Only a variable can stand here, so one that lacks its `in` is still read as one."""
        return index >= 2 and (self.types[index - 2], self.types[index - 1]) == ("foreach", "(")

    def is_constructor(self, index: int) -> bool:
        name = index + (self.types[index] == "~")
        if self.types[name] != "NAME" or self.types[name + 1] != "(":
            return False
        return self.follows_modifier(index) or self.types[self.after_brackets(name + 1)] in ("{", ":", "=>")

    def is_modifier(self, index: int) -> bool:
        """Whether a word such as `async`, `partial` or `new` modifies what follows."""
        following = self.tokens[index + 1]
        if following.text in CONTEXTUAL_MODIFIERS or following.text == "record":
            return self.types[index + 2] not in ("=", ";", ",", ")")
        if following.type in FOLLOWS_MODIFIER or (self.tokens[index].text == "partial" and following.type == "NAME"):
            return True
        if self.tokens[index].text == "scoped" and following.type in ("in", "out"):
            return self.is_declaration(index + 2)
        return self.is_declaration(index + 1) or self.is_lambda(index + 1)

    def is_record(self, index: int) -> bool:
        following = self.types[index + 1]
        return following in ("class", "struct") or (following == "NAME" and self.types[index + 2] not in ("=", ","))

    def is_extension(self, index: int) -> bool:
        index = self._after_type_parameters(index + 1) if self.types[index + 1] == "<" else index + 1
        return self.types[index] == "(" and self.tokens[self.after_brackets(index)].text in ("{", "where")

    def is_generic_method(self, index: int) -> bool:
        return self.types[self._after_type_parameters(index)] == "("

    def _after_type_parameters(self, index: int) -> int:
        index += 1
        while self.types[index] in ("NAME", ",", "["):
            index = self.after_brackets(index) if self.types[index] == "[" else index + 1
        return index + 1 if self.types[index] == ">" else NO_MATCH

    def is_global_attribute(self, index: int) -> bool:
        return self.tokens[index + 1].text in ("assembly", "module") and self.types[index + 2] == ":"

    def is_lambda(self, index: int) -> bool:
        if self.types[index] == "NAME" and self.types[index + 1] in _AFTER_AN_OPERAND:
            return False
        index = self._after_lambda_head(index)
        if self.is_lambda_parameters(index):
            return True
        end = self._after_return_type(index)
        if self.types[end] != "(" or not self.is_lambda_parameters(end):
            return False
        # Not `condition ? (x) => 1 : …`.
        return self.types[end - 1] != "?" or (self.touches_next(end - 2) and not self.has_colon_ahead(end))

    def is_lambda_parameters(self, index: int) -> bool:
        if self.types[index] == "(":
            return self.types[self.after_brackets(index)] == "=>"
        return self.types[index] == "NAME" and self.types[index + 1] == "=>"

    def is_anonymous_method(self, index: int) -> bool:
        index = self._after_lambda_head(index)
        if self.types[index] != "delegate":
            return False
        return self.types[self.after_brackets(index + 1) if self.types[index + 1] == "(" else index + 1] == "{"

    def _after_lambda_head(self, index: int) -> int:
        while self.types[index] == "[":
            index = self.after_brackets(index)
        for _ in range(2):
            if self.tokens[index].text in ("async", "static") and self.types[index + 1] != "=>":
                index += 1
        return index

    def is_cast(self, index: int) -> bool:
        """The rule of the C# specification: `(T)-x` is a cast only if `T` could not be an expression."""
        close = self.tokens[index].partner
        if close < 0 or self.types[close + 1] not in STARTS_EXPRESSION or self.after_type(index + 1) != close:
            return False
        if self.types[close - 1] in ("PREDEFINED", "?", "*", "]", ">"):
            return True
        if self.types[close + 1] == "!":
            return self.types[close + 2] in STARTS_OPERAND
        return self.types[close + 1] in STARTS_OPERAND

    def is_target_typed(self, index: int) -> bool:
        """`new(a, b)`, and not `new (A, B)[3]`."""
        return self.types[self.after_element_type(index)] not in ("[", "?")

    def is_query(self, index: int) -> bool:
        if self.types[index + 1] == "NAME" and self.types[index + 2] == "in":
            return True
        name = self.after_type(index + 1)
        return self.types[name] == "NAME" and self.types[name + 1] == "in"

    @cached_property
    def declares_await(self) -> bool:
        """Whether something is named `await`, as it may be outside async code."""
        return any(
            token.text == "await"
            and self.types[index - 1] in ("PREDEFINED", "NAME")
            and self.types[index + 1] in ("=", ";", ",", ")", "(", "{")
            for index, token in enumerate(self.tokens)
        )

    def is_type_pattern(self, index: int) -> bool:
        if self.tokens[index].text == "nameof" and self.types[index + 1] == "(":
            return False
        return self.types[self.after_element_type(index)] not in CONTINUES_CONSTANT

    def is_tuple_array_pattern(self, index: int) -> bool:
        end = self.after_element_type(index)
        return self.types[end] == "[" and self.is_rank(end)

    def is_positional_pattern(self, index: int) -> bool:
        return self.types[self.after_brackets(index)] not in CONTINUES_CONSTANT

    def is_subpattern_name(self, index: int) -> bool:
        return self.types[self.after_element_type(index)] == ":"

    def is_followed_by_pattern(self, index: int) -> bool:
        following = self.types[index + 1]
        return following in STARTS_EXPRESSION or following in ("{", "<", "<=", ">", ">=")

    def touches_next(self, index: int) -> bool:
        return self.tokens[index].span.end == self.tokens[index + 1].span.start

    def has_colon_ahead(self, index: int) -> bool:
        """Whether a `:` comes before the expression that `index` is in must end."""
        while self.types[index] not in (":", ";", ")", "]", "}", "HOLE_END", END):
            index = self.after_brackets(index) if self.types[index] in ("(", "[", "{") else index + 1
        return self.types[index] == ":"
