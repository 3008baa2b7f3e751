"""From students' work to stored verdicts. This is the only step that runs their code."""
