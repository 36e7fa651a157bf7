import"/static/chunk-RGDJY5IC.js";
