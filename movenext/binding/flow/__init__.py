"""Flow analysis of a bound body. As in Roslyn, one walker serves reachability, definite assignment and hoisting."""
