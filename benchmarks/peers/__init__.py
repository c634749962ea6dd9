"""The same models in other tools, written conventionally: abilities are sampled, not integrated out."""

CHAIN_COUNT = 4
WARM_UP_DRAW_COUNT = 300
