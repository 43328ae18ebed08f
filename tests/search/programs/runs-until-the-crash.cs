int step = 0;
_ = Task.Run(() => { if (step == 1) Environment.Exit(0); });
step = 1;
throw new TimeoutException();
// results:  | TimeoutException
