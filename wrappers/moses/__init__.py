"""Moses: training, tuning and decoding. Its programs are called directly, as its Perl scripts need a shell."""
