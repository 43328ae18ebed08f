var done = new ManualResetEvent(false);
socket.BeginConnect(ep, new AsyncCallback(ar => { socket.EndConnect(ar); done.Set(); }), socket);
done.WaitOne();
