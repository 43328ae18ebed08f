"""Streams, readers and writers, and HTTP as far as it stays in the process. Files and sockets are stand-ins."""

TYPES: dict[str, str] = {
    "plumbing": "Lifetime TextDecoder",
    "streams.cs": "Stream MemoryStream SeekOrigin",
    "readers.cs": "TextReader StringReader StreamReader",
    "writers.cs": "TextWriter StringWriter StreamWriter ConsoleWriter ErrorWriter",
    "binary.cs": "BinaryReader BinaryWriter",
    "uri.cs": "Uri UriBuilder UriKind UriPartial UriFormatException",
    "http_status": "HttpStatusCode HttpPhrases",
    "http_messages.cs": "HttpMethod HttpRequestMessage HttpResponseMessage HttpContent ByteArrayContent StringContent "
    "StreamContent HttpHeaders HttpRequestHeaders HttpResponseHeaders HttpContentHeaders AuthenticationHeaderValue "
    "MediaTypeHeaderValue MediaTypeWithQualityHeaderValue RetryConditionHeaderValue "
    "FormUrlEncodedContent ProductInfoHeaderValue HttpHeaderValueCollection TransportContext",
    "http_client.cs": "HttpClient HttpMessageInvoker HttpMessageHandler DelegatingHandler HttpClientHandler "
    "HttpCompletionOption",
    "http_json.cs": "JsonContent HttpClientJsonExtensions HttpContentJsonExtensions "
    ".GetFromJsonAsync .PostAsJsonAsync .PutAsJsonAsync .ReadFromJsonAsync",
}
"""Each module or C# model of this package, and the names of the types that it declares."""
