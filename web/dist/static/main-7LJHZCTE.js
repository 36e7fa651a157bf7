import"/static/chunk-7FBYXUKS.js";
