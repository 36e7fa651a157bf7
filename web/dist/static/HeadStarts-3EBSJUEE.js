import{a as o}from"/static/chunk-DTMQK2HX.js";import"/static/chunk-SEYQ2HUJ.js";export{o as HeadStarts};
