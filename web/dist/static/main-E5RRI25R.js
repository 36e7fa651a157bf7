import"/static/chunk-B4FOEDII.js";
