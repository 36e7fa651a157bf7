import"/static/chunk-6G7U5YYH.js";
