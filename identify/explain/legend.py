"""What each style of variable or edge means, on the canvas and in figures."""

LEGEND = {
    "treatment": "treatment",
    "outcome": "outcome",
    "given": "given",
    "latent": "unobserved",
    "adjusted": "adjusted",
    "witness": "needed at two values",
    "hedge": "hedge",
    "answerable": "effect identifiable",
    "chosen": "chosen path",
    "causal": "causal path",
    "biasing": "biasing path",
    "bidirected": "hidden common cause",
    "blocking": "blocks the answer",
    "suspect": "fails only Tian’s test",
    "cycle": "cycle",
}
