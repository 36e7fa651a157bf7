import"/static/chunk-ULV5GKUH.js";
