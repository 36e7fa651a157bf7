import{a as o}from"/static/chunk-C3EACAUT.js";import"/static/chunk-HC22RJ46.js";import"/static/chunk-4ZGEQQTP.js";export{o as DealFacts};
