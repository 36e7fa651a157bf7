import"/static/chunk-MWK5T3KU.js";
