import"/static/chunk-YUXCE3TO.js";
