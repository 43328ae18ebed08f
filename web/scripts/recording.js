// A recording spells each step as a list, in the order of the fields of `RecordedStep`.

export function stepOf(recording, index) {
  const [number, kind, time, thread, line, loweredLine, sentence, threads, queues, timers, machines, tasks, writes] =
    recording.steps[index];
  const panelOf = (panel) => {
    const { rows, more } = recording.panels[panel];
    return { rows: rows.map((row) => recording.rows[row]), more };
  };
  return {
    number,
    time,
    thread,
    line,
    loweredLine,
    sentence: recording.sentences[sentence],
    threads: panelOf(threads),
    queues: panelOf(queues),
    timers: panelOf(timers),
    machines: panelOf(machines),
    tasks: panelOf(tasks),
    output: recording.writes.slice(0, writes).join(""),
    hang: kind === "end" ? recording.hang : null,
  };
}
