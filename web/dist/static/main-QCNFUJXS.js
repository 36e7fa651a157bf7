import"/static/chunk-UFHWY4PW.js";
