public class Ws { ClientWebSocket _ws = new ClientWebSocket();
 public async Task Listen(CancellationToken ct) { var buf = new ArraySegment<byte>(new byte[1024]);
  while (_ws.State == WebSocketState.Open) { WebSocketReceiveResult r; using var ms = new MemoryStream();
   do { r = await _ws.ReceiveAsync(buf, ct); ms.Write(buf.Array, buf.Offset, r.Count); } while (!r.EndOfMessage);
   ms.Seek(0, SeekOrigin.Begin); OnMessage?.Invoke(await new StreamReader(ms).ReadToEndAsync()); } }
 public event Action<string> OnMessage; }
