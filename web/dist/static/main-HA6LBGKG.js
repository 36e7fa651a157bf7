import"/static/chunk-EXKV4KKZ.js";
