import"/static/chunk-NIA4M2TC.js";
