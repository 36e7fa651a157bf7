import{a as o}from"/static/chunk-QYWUVVVF.js";import"/static/chunk-J4ABAHFK.js";export{o as DealFacts};
