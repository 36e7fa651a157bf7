import"/static/chunk-E7X2HFFO.js";
