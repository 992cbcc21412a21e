//! Text to tokens and token trees.
