"""TPL Dataflow and PLINQ."""

TYPES: dict[str, str] = {
    "dataflow.cs": "IDataflowBlock ITargetBlock ISourceBlock IReceivableSourceBlock IPropagatorBlock "
    "DataflowMessageHeader DataflowMessageStatus DataflowLinkOptions DataflowBlockOptions "
    "ExecutionDataflowBlockOptions GroupingDataflowBlockOptions DataflowBlock",
    "dataflow_blocks.cs": "ActionBlock TransformBlock TransformManyBlock BufferBlock BatchBlock BroadcastBlock "
    "WriteOnceBlock JoinBlock",
    "plinq.cs": "ParallelQuery OrderedParallelQuery ParallelEnumerable ParallelExecutionMode ParallelMergeOptions "
    ".AsParallel",
}
"""Each C# model of this package, and the names of the types that it declares."""
