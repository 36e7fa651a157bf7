import{a as o}from"/static/chunk-CZDF7XRI.js";import"/static/chunk-NIA4M2TC.js";export{o as HeadStarts};
