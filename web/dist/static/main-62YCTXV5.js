import"/static/chunk-TIVO4ZWU.js";
