import"/static/chunk-U2EFMFYR.js";
