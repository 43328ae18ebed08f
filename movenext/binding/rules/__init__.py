"""C#'s typing rules over bound expressions: lookup, conversions, inference, overloads and operators. No syntax."""
