"""Word alignment: IBM model 1, then two HMMs trained by agreement, then grow-diag-final-and."""
