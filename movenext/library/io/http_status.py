"""`HttpStatusCode`, and the phrase that goes with each."""

import re

from movenext.library.declaration import declare, declare_enum

_NAMES = {
    100: "Continue SwitchingProtocols Processing EarlyHints",
    200: "OK Created Accepted NonAuthoritativeInformation NoContent ResetContent PartialContent MultiStatus "
    "AlreadyReported",
    226: "IMUsed",
    300: "MultipleChoices MovedPermanently Found SeeOther NotModified UseProxy Unused TemporaryRedirect "
    "PermanentRedirect",
    400: "BadRequest Unauthorized PaymentRequired Forbidden NotFound MethodNotAllowed NotAcceptable "
    "ProxyAuthenticationRequired RequestTimeout Conflict Gone LengthRequired PreconditionFailed RequestEntityTooLarge "
    "RequestUriTooLong UnsupportedMediaType RequestedRangeNotSatisfiable ExpectationFailed",
    421: "MisdirectedRequest UnprocessableEntity Locked FailedDependency",
    426: "UpgradeRequired",
    428: "PreconditionRequired TooManyRequests",
    431: "RequestHeaderFieldsTooLarge",
    451: "UnavailableForLegalReasons",
    500: "InternalServerError NotImplemented BadGateway ServiceUnavailable GatewayTimeout HttpVersionNotSupported "
    "VariantAlsoNegotiates InsufficientStorage LoopDetected",
    510: "NotExtended NetworkAuthenticationRequired",
}
"""Each run of consecutive codes, by its first."""
_CODES = {name: code for first, names in _NAMES.items() for code, name in enumerate(names.split(), first)}
_SYNONYMS = {"Ambiguous": 300, "Moved": 301, "Redirect": 302, "RedirectMethod": 303}
_PHRASES: dict[int, str | None] = {code: re.sub("(?<=[a-z])(?=[A-Z])", " ", name) for name, code in _CODES.items()}
_PHRASES |= {203: "Non-Authoritative Information", 207: "Multi-Status", 226: "IM Used", 306: None}
_PHRASES |= {414: "Request-Uri Too Long"}

declare_enum(
    "System.Net", "HttpStatusCode", flags=False, RedirectKeepVerb=307, **_CODES, **_SYNONYMS, UnprocessableContent=422
)
phrases = declare("System.Net", "internal static class HttpPhrases")
phrases.member("static string Of(HttpStatusCode code)")(lambda code: _PHRASES.get(int(code)))
