kubectl uncordon -l maintenance=done
