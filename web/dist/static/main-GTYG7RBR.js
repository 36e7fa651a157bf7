import"/static/chunk-IGIR2BXO.js";
