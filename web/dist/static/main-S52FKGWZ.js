import"/static/chunk-JI5K27OV.js";
