await foreach (BlobItem blob in container.GetBlobsAsync(prefix: "logs/").WithCancellation(cancellationToken))
    Console.WriteLine(blob.Name);
string continuation = null;
do
{
    var page = await table.ExecuteQuerySegmentedAsync(query, continuation);
    continuation = page.ContinuationToken;
} while (continuation != null);
