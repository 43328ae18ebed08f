"""All that depends on the machine that Python runs on. It knows nothing of C#.

A platform that lacks something, as a browser does, supplies its own version of that one module:

    module       natively uses   is needed to
    coroutines   greenlet        run code
    deep_thread  a thread        run code, or lower code that nests deeply
    patterns     regex           run a `Regex`
    processes    psutil          serve the playground, or watch a long run's memory
    workers      processes       check a codebase on several cores
    cache        platformdirs    parse, when the package came without parser tables

`stack`, `tuning` and `memory` are plain Python, and serve every platform. A browser's versions are in `web/site`.
"""
