import"/static/chunk-ZNJS5XSX.js";
