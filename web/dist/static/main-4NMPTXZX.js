import"/static/chunk-ICP2EKCI.js";
