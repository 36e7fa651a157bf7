import"/static/chunk-BSICJW7U.js";
