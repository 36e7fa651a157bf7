import{a as o}from"/static/chunk-RRMEE7F7.js";import"/static/chunk-UFHWY4PW.js";export{o as HeadStarts};
