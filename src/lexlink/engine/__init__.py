"""What every learned job shares: the grid of pairs, the network and model files."""
