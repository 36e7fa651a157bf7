import"/static/chunk-M2WEEN2W.js";
